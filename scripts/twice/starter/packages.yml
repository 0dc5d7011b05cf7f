packages:
  - local: packages/twice
