schemaVersion: 1
gates:
  - name: BatchResize
    description: Resizes many widgets in one request.
    owners: [dev-a]
    links:
      - https://github.com/example/widgets/issues/31
    specs:
      - {version: "1.5", stage: Alpha, default: false}
  - name: StrictSchemas
    description: Refuses widgets with unknown fields.
    owners: [dev-a]
    links:
      - https://github.com/example/widgets/issues/9
    specs:
      - {version: "1.2", stage: Alpha, default: false}
      - {version: "1.3", stage: Beta, default: true}
      - {version: "1.5", stage: GA, default: true, locked: true}
  - name: WidgetCache
    description: Serves widget reads from memory.
    owners: [dev-a]
    links:
      - https://github.com/example/widgets/issues/17
    specs:
      - {version: "1.4", stage: Alpha, default: false}
      - {version: "1.5", stage: Beta, default: true}
