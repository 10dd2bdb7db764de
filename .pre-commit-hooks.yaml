- id: content-validate
  name: content validate
  description: Reports every fault in a contentkit project.
  entry: content validate
  language: python
  # A deleted or renamed file can break any other, so the whole project is always checked.
  pass_filenames: false
  always_run: true
