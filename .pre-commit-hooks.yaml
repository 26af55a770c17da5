# avrolint asks git what changed, since pre-commit passes no deleted file and no submodule. So the
# hooks always run, and have no `files` pattern. Without `verbose`, pre-commit would hide the
# warnings of a run that passes.
#
# The stages have their old names. pre-commit before 3.2, as in Debian 12, rejects the new names,
# while 4.0 and later only warn about the old ones, once.
- id: avrolint
  name: avrolint
  description: Check that changed Avro schemas stay compatible. Builds avrolint on first use.
  entry: scripts/hooks/run-built check --staged --quiet
  language: script
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [commit, merge-commit, push, manual]

- id: avrolint-system
  name: avrolint
  description: Check that changed Avro schemas stay compatible, with the avrolint on PATH.
  entry: scripts/hooks/run-installed check --staged --quiet
  language: script
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [commit, merge-commit, push, manual]
