# Fields of public loan files that are filled in after origination. See leaklint/names.py.
whole: [
  # Lending Club
  out_prncp, out_prncp_inv, total_pymnt, total_pymnt_inv, total_rec_prncp, total_rec_int, total_rec_late_fee,
  recoveries, collection_recovery_fee, last_pymnt_d, last_pymnt_amnt, next_pymnt_d, last_credit_pull_d,
  last_fico_range_high, last_fico_range_low, hardship_flag, hardship_type, hardship_reason,
  hardship_status, deferral_term, hardship_amount, hardship_start_date, hardship_end_date,
  payment_plan_start_date, hardship_length, hardship_dpd, hardship_loan_status,
  orig_projected_additional_accrued_interest, hardship_payoff_balance_amount, hardship_last_payment_amount,
  debt_settlement_flag, debt_settlement_flag_date, settlement_percentage, settlement_term, settlement_status,
  # Freddie Mac
  zero_balance_code, zero_balance_effective_date, zero_balance_removal_upb, mi_recoveries, non_mi_recoveries,
  net_sales_proceeds, net_sale_proceeds, actual_loss, actual_loss_calculation, defect_settlement_date,
  zero_bal_code, cd_zero_bal, dt_zero_bal, zero_balance_date, mortgage_insurance_recoveries,
  non_mortgage_insurance_recoveries, delinquent_accrued_interest, maintenance_and_preservation_costs,
  due_date_of_last_paid_installment, ddlpi,
]
