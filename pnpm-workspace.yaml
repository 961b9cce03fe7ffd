packages:
  - packages/*
  - adapters/*
  - examples
  - tests

allowBuilds:
  esbuild: false
  msgpackr-extract: false
  protobufjs: false

permissions:
  ai:
    skills: false
