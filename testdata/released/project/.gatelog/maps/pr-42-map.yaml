pr: 42
releasenote:
  text: Fixed a crash during a resize.
  sigs:
    - node
    - cli
  areas:
    - resize
  do_not_publish: false
pr_body: "\nFix the resize race\n\n/kind bug\n/sig node\n\n```release-note\nFixed a crash when a widget was deleted during a resize.\n```\n"
