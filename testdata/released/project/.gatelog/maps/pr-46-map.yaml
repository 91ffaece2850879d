pr: 46
releasenote:
  do_not_publish: true
pr_body: "\nRemove LegacyNames\n\n/kind cleanup\n/sig cli\n\n```release-note\nRemoved the `LegacyNames` feature gate.\n```\n"
