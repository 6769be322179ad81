extends: default
ignore-from-file: .gitignore
rules:
  document-start: disable
  line-length: {max: 120}
  truthy: {check-keys: true, ignore: .github/}
