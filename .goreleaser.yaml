# Builds a release: see "Making a release" in docs/install.md.
version: 2
project_name: quorum

before:
  hooks:
    - packaging/extras {{ .Version }}

snapshot:
  # To Debian, a second hyphen would start a package's revision.
  version_template: "{{ incpatch .Version }}-snapshot.g{{ .ShortCommit }}"

builds:
  - main: ./cmd/quorum
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - name_template: '{{ .ProjectName }}_{{ .Version }}_{{ replace .Os "darwin" "macos" }}_{{ .Arch }}'
    wrap_in_directory: true
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - LICENSE
      - docs/*
      - examples/*
      # Beside the executable it would be found first, and hide the user's own.
      - { src: engines.toml, dst: examples/default.toml }
      - plugins/internal/wire/quorum_engine.proto
      - { src: packaging/out/THIRD-PARTY-LICENSES.txt, strip_parent: true }
      - { src: packaging/out/completions/*, dst: completions }
      - { src: packaging/out/man/*, dst: man }

nfpms:
  - formats: [deb]
    file_name_template: "{{ .ConventionalFileName }}"
    maintainer: The Quorum authors <maintainers@users.noreply.quorum.example>
    homepage: https://github.com/quorum/quorum
    description: |-
      UCI chess engine that is a committee of engines
      Quorum passes a GUI's commands to its members, which can be its own engine,
      any UCI binary or a plugin, and plays the move that their vote picks.
    section: games
    priority: optional
    suggests: [stockfish, ethereal-chess, fairy-stockfish]
    contents:
      - { src: packaging/out/man/*, dst: /usr/share/man/man1/ }
      - { src: packaging/out/completions/quorum.bash, dst: /usr/share/bash-completion/completions/quorum }
      - { src: packaging/out/completions/quorum.fish, dst: /usr/share/fish/vendor_completions.d/quorum.fish }
      - { src: packaging/out/completions/quorum.zsh, dst: /usr/share/zsh/vendor-completions/_quorum }
      - { src: packaging/lintian-overrides, dst: /usr/share/lintian/overrides/quorum }
      - { src: packaging/out/changelog.gz, dst: /usr/share/doc/quorum/changelog.gz }
      - { src: LICENSE, dst: /usr/share/doc/quorum/copyright }
      - { src: packaging/out/THIRD-PARTY-LICENSES.txt, dst: /usr/share/doc/quorum/THIRD-PARTY-LICENSES.txt }
      - { src: README.md, dst: /usr/share/doc/quorum/README.md }
      - { src: docs/*, dst: /usr/share/doc/quorum/docs/ }
      - { src: examples/*, dst: /usr/share/doc/quorum/examples/ }
      - { src: engines.toml, dst: /usr/share/doc/quorum/examples/default.toml }

checksum:
  name_template: checksums.txt

release:
  github: { owner: quorum, name: quorum }
