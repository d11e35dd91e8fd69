version: 2
project_name: kmscheck

before:
  hooks:
    - bash scripts/completions.sh

builds:
  - main: ./cmd/kmscheck
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README*
      - docs/*.md
      - examples/*/*.tf
      - src: .tools/completions/*
        dst: completions
        strip_parent: true

nfpms:
  - formats: [deb, rpm]
    maintainer: The kmscheck project
    description: Finds wrong IBM Cloud KMS wiring in Terraform, before apply
    section: devel
    contents:
      - src: .tools/completions/kmscheck.bash
        dst: /usr/share/bash-completion/completions/kmscheck
      - src: .tools/completions/kmscheck.fish
        dst: /usr/share/fish/vendor_completions.d/kmscheck.fish
      - src: .tools/completions/_kmscheck
        dst: /usr/share/zsh/vendor-completions/_kmscheck
        packager: deb
      - src: .tools/completions/_kmscheck
        dst: /usr/share/zsh/site-functions/_kmscheck
        packager: rpm

checksum:
  name_template: checksums.txt

release:
  draft: true
  prerelease: auto
