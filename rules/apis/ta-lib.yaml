packages: [talib]
functions:
  "*": {does: window, aliases: {real: data, close: data}, traits: [temporal]}
