name: test

on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 * * 1" # weekly, against the newest libraries: notebooks rot unless they are run
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ github.event_name == 'schedule' && '3.x' || '3.11' }}
      - run: bash .ci/run ${{ github.event_name == 'schedule' && '--newest' || '' }}
