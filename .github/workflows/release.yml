name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  libraries:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: windows-x64, runner: windows-2022, targets: x86_64-pc-windows-msvc }
          - { platform: linux-x64, runner: ubuntu-24.04, targets: x86_64-unknown-linux-gnu }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, targets: aarch64-unknown-linux-gnu }
          - { platform: macos, runner: macos-15, targets: aarch64-apple-darwin x86_64-apple-darwin }
          - { platform: ios, runner: macos-15, targets: aarch64-apple-ios }
          - { platform: android-arm64, runner: ubuntu-24.04, targets: aarch64-linux-android }
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable
      - run: rustup target add ${{ matrix.targets }}
      - name: Test the core where the runner can run it
        if: matrix.platform != 'ios' && matrix.platform != 'android-arm64'
        run: cargo test --locked --package attune-core
      - run: cargo xtask package ${{ matrix.platform }} --libraries-only
      - name: Check for the 16 KB pages that Google Play requires
        if: matrix.platform == 'android-arm64'
        run: |
          readelf --wide --segments dist/native/android-arm64/*/*.so |
            awk '$1 == "LOAD" { seen = 1; if ($NF != "0x4000") bad = 1 } END { exit bad || !seen }'
      - uses: actions/upload-artifact@v4
        with:
          name: native-${{ matrix.platform }}
          path: dist/native

  packages:
    needs: libraries
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup update --no-self-update stable
      - uses: actions/download-artifact@v4
        with:
          pattern: native-*
          merge-multiple: true
          path: dist/native
      - run: cargo xtask package --prebuilt windows-x64 linux-x64 linux-arm64 macos ios android-arm64
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: |
            dist/*.zip
            dist/*.tgz
            dist/*.nupkg
      - name: Draft the release, and tag the Unity package so that it can be added by URL
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git fetch --no-tags dist/attune-unity.git "refs/tags/$GITHUB_REF_NAME:refs/tags/unity/$GITHUB_REF_NAME"
          git push origin "refs/tags/unity/$GITHUB_REF_NAME"
          gh release create "$GITHUB_REF_NAME" --draft --notes-file CHANGELOG.md dist/*.zip dist/*.tgz dist/*.nupkg
