extends: default
ignore-from-file: .gitignore
rules:
  document-start: disable
  indentation: disable  # word lists wrap with a hanging indent
  line-length: {max: 120, ignore: casebook.yaml}
  truthy: {check-keys: true, ignore: .github/}
