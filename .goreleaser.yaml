version: 2
project_name: kmscheck

before:
  hooks:
    - bash scripts/completions.sh
    - bash scripts/licences.sh cmd/kmscheck .tools/licences/kmscheck
    - bash scripts/licences.sh tflint-ruleset-kmscheck .tools/licences/plugin

builds:
  - &build
    id: kmscheck
    main: ./cmd/kmscheck
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *build
    id: plugin
    dir: tflint-ruleset-kmscheck
    main: .
    binary: tflint-ruleset-kmscheck

archives:
  - id: kmscheck
    ids: [kmscheck]
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README*
      - docs/*.md
      - examples
      - src: .tools/completions/*
        dst: completions
        strip_parent: true
      - src: .tools/licences/kmscheck/*
        strip_parent: true
  # tflint --init looks for this name, and for the archive's hash in checksums.txt.
  - id: plugin
    ids: [plugin]
    formats: [zip]
    name_template: tflint-ruleset-kmscheck_{{ .Os }}_{{ .Arch }}
    files:
      - src: .tools/licences/plugin/*
        strip_parent: true

nfpms:
  - ids: [kmscheck]
    formats: [deb, rpm]
    maintainer: The kmscheck project
    description: Finds wrong IBM Cloud KMS wiring in Terraform, before apply
    section: devel
    contents:
      - src: .tools/licences/kmscheck/*
        dst: /usr/share/doc/kmscheck/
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

sboms:
  - artifacts: archive
    env: [SYFT_CHECK_FOR_APP_UPDATE=false]

checksum:
  name_template: checksums.txt

release:
  draft: true
  prerelease: auto
