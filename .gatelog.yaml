schemaVersion: 1
notes:
  from: [titles]
changelog:
  source: commits
