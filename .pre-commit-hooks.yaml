# avrolint asks git what changed, since pre-commit passes no deleted file and no submodule. So the
# hooks always run, and have no `files` pattern. Without `verbose`, pre-commit would hide the
# warnings of a run that passes. Before 3.4, it took a hook that crashed for one that passed.
- id: avrolint
  name: avrolint
  description: Check that changed Avro schemas stay compatible. Builds avrolint on first use.
  entry: scripts/hooks/run-built check --staged --quiet
  language: script
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.4.0

- id: avrolint-system
  name: avrolint
  description: Check that changed Avro schemas stay compatible, with the avrolint on PATH.
  entry: avrolint check --staged --quiet
  language: system
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.4.0
