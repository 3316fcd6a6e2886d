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
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ github.event_name == 'schedule' && '3.x' || '3.11' }}
      # Ubuntu forbids bubblewrap its namespaces. This machine is thrown away afterwards.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run ${{ github.event_name == 'schedule' && '--newest' || '' }}

  slow:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 300
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: sudo apt-get update && sudo apt-get install -y bubblewrap
      # Without CI, a check whose program is missing here (another browser, say) is listed as skipped.
      - run: env -u CI python run.py slow

  # What a student or a lecturer runs on a laptop. These jobs have not been run yet.
  laptops:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python run.py compare data/penguins.csv --label species
      - run: python run.py test -n 2 tests/algorithms tests/tables tests/app/test_grading.py
