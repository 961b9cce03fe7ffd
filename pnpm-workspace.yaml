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

# Only the types of OpenCode 2's packages are used, and these large dependencies add none.
overrides:
  "@opencode/ai>@aws-sdk/credential-providers": "-"
  "@opencode/ai>google-auth-library": "-"
  "@opencode/plugin>@opencode/util": "-"
