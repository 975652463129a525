# Publishes a tag such as v4.0.0. The repository's variable REGISTRY must hold the host of GitHub's container registry.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
env:
  REGISTRY: ${{ vars.REGISTRY }}
  GH_TOKEN: ${{ github.token }}

jobs:
  files:
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      # The tests of the static servers make namespaces, which takes privileges.
      - run: docker run --rm --privileged --volume "$PWD:/source" debian:12 /source/run dist
      - run: gh release create "$GITHUB_REF_NAME" build/dist/* --verify-tag --notes "See CHANGELOG.md."

  # Each processor builds its own, since that would take hours under emulation.
  images:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v4
      - run: |
          docker login "${REGISTRY:?is not set}" --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          image=$REGISTRY/${GITHUB_REPOSITORY,,}:${GITHUB_REF_NAME#v}-$(uname -m)
          docker build --file config/Dockerfile --target test .
          docker build --file config/Dockerfile --target server --tag "$image" --push .

  manifest:
    needs: images
    runs-on: ubuntu-24.04
    permissions:
      packages: write
    steps:
      - run: |
          docker login "$REGISTRY" --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          image=$REGISTRY/${GITHUB_REPOSITORY,,}:${GITHUB_REF_NAME#v}
          docker buildx imagetools create --tag "$image" --tag "${image%:*}:latest" "$image"-{x86_64,aarch64}
