"""Audits one function: changes its future, and reports what moved in its past."""

from leaklint.findings import Report
from leaklint.options.audit import ProbeOptions
from leaklint.runtime.inputs.dating import date_inputs
from leaklint.runtime.session import audit_inputs
from leaklint.runtime.sharding import audit_shards, audit_stored_shards
from leaklint.runtime.subject import Subject


def audit_subject(subject: Subject, options: ProbeOptions) -> Report:
    if subject.stored:
        return audit_stored_shards(subject, subject.stored, options)
    assumptions = Report()
    inputs = date_inputs(subject, options, assumptions)
    audit = audit_shards if options.scheduler else audit_inputs
    return Report.joined([assumptions, audit(subject, inputs, options)])
