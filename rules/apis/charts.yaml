packages: [matplotlib, seaborn, plotly, altair, mplfinance, pylab, IPython, quantstats, pyfolio, alphalens, shap]
functions:
  "*": show
