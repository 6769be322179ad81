# Modules that show data or make it up, and so build no features. See leaklint/names.py.
anywhere: [dashboard, plot, plots, plotting, plotter, charts, visualize, visualise, visualization, visualisation,
  viz, ui, streamlit, report, reports, reporting, metrics, performance, synthetic]
unless: [feature, features]
