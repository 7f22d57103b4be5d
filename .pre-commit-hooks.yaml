- id: rulesync-check
  name: AI tool files match their sources
  description: Fails when the staged outputs are not what the staged .rulesync/ sources generate.
  entry: rulesync generate --check --staged
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
