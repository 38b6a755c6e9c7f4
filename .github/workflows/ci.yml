name: ci
on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  systems:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-gnu, also: sdist }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: cargo test --locked --no-fail-fast
      - run: python -m pip install -r .ci/requirements-release.txt -r tests/python/requirements.txt
      - run: python .ci/package.py ${{ matrix.target }} ${{ matrix.also }}
      - run: python -m pip install dist/*.whl
      - run: python -m unittest
        working-directory: tests/python
      - run: python .ci/digests.py ${{ matrix.target }}.txt guesslab
      - id: wheel
        run: echo "path=$(ls dist/*.whl)" >> "$GITHUB_OUTPUT"
      - uses: ./
        with:
          experiment: experiments/compare.toml
          wheel: ${{ steps.wheel.outputs.path }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: |
            dist/
            ${{ matrix.target }}.txt

  same-bytes:
    needs: systems
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      # These hold the games. The last digit of an interval may depend on the system's mathematics library.
      - run: sed -i '/results.json/!d' ./*.txt && diff --from-file x86_64-unknown-linux-gnu.txt ./*.txt

  publish:
    if: github.ref_type == 'tag'
    needs: same-bytes
    runs-on: ubuntu-latest
    environment: release
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      # It fails if the tag is not the version that was built.
      - run: mkdir packages && cp dist/*.whl "dist/guesslab-${GITHUB_REF_NAME#v}.tar.gz" packages
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: packages
          skip-existing: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --notes "CHANGELOG.md has the upgrade steps."
        env:
          GH_TOKEN: ${{ github.token }}
