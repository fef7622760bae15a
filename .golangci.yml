version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - nilerr
    - nolintlint
    - predeclared
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    depguard: # A package imports its own layer and those below: see docs/architecture.md.
      rules:
        contract:
          files:
            - "**/plugins/engine/*.go"
            - "!$test"
          deny:
            - { pkg: github.com/quorum/quorum, desc: the contract imports nothing }
        foundations:
          list-mode: lax
          files:
            - "**/internal/chess/**"
            - "**/internal/{family,files,games,progress,spelling,spool,stats,textfile,uci}/*.go"
            - "!$test"
          allow: [github.com/quorum/quorum/plugins/engine]
          deny:
            - { pkg: github.com/quorum/quorum/plugins, desc: foundations know nothing of engines or committees }
            - { pkg: github.com/quorum/quorum/internal/member, desc: foundations know nothing of engines or committees }
            - { pkg: github.com/quorum/quorum/internal/conformance, desc: foundations know nothing of engines or committees }
            - { pkg: github.com/quorum/quorum/config, desc: foundations know nothing of engines or committees }
            - { pkg: github.com/quorum/quorum/voters, desc: foundations know nothing of engines or committees }
            - { pkg: github.com/quorum/quorum/internal/votelog, desc: foundations know nothing of engines or committees }
            - { pkg: github.com/quorum/quorum/internal/policy, desc: foundations know nothing of engines or committees }
            - { pkg: github.com/quorum/quorum/internal/roster, desc: foundations know nothing of engines or committees }
            - { pkg: github.com/quorum/quorum/internal/scale, desc: foundations know nothing of engines or committees }
            - { pkg: github.com/quorum/quorum/proxy, desc: foundations know nothing of engines or committees }
            - { pkg: github.com/quorum/quorum/internal/tool, desc: foundations know nothing of engines or committees }
        running-engines:
          files:
            - "**/plugins/**"
            - "**/internal/{member,conformance,debuglog}/*.go"
            - "!$test"
          deny:
            - { pkg: github.com/quorum/quorum/config, desc: running an engine needs no committee }
            - { pkg: github.com/quorum/quorum/voters, desc: running an engine needs no committee }
            - { pkg: github.com/quorum/quorum/internal/votelog, desc: running an engine needs no committee }
            - { pkg: github.com/quorum/quorum/internal/policy, desc: running an engine needs no committee }
            - { pkg: github.com/quorum/quorum/internal/roster, desc: running an engine needs no committee }
            - { pkg: github.com/quorum/quorum/internal/scale, desc: running an engine needs no committee }
            - { pkg: github.com/quorum/quorum/proxy, desc: running an engine needs no committee }
            - { pkg: github.com/quorum/quorum/internal/tool, desc: running an engine needs no committee }
        rules-of-voting:
          files:
            - "**/{config,voters}/*.go"
            - "**/internal/{votelog,policy,roster,scale,results}/*.go"
            - "!$test"
          deny:
            - { pkg: github.com/quorum/quorum/proxy, desc: the committee builds on this }
            - { pkg: github.com/quorum/quorum/internal/tool, desc: the committee builds on this }
        pool:
          files:
            - "**/internal/pool/**"
            - "!$test"
          deny:
            - { pkg: github.com/quorum/quorum/proxy, desc: commands and analysis build on the pool }
            - { pkg: github.com/quorum/quorum/internal/analysis, desc: commands and analysis build on the pool }
            - { pkg: github.com/quorum/quorum/internal/tool, desc: commands and analysis build on the pool }
        analysis:
          files:
            - "**/internal/analysis/**"
            - "!$test"
          deny:
            - { pkg: github.com/quorum/quorum/proxy, desc: analysis runs members itself }
            - { pkg: github.com/quorum/quorum/internal/web, desc: commands and the page build on analysis }
            - { pkg: github.com/quorum/quorum/internal/tool, desc: commands and the page build on analysis }
        values-and-marks:
          files:
            - "**/internal/analysis/{value,marks}/*.go"
            - "!$test"
          deny:
            - { pkg: github.com/quorum/quorum/internal/analysis/store, desc: values are worked out from what they are given }
            - { pkg: github.com/quorum/quorum/internal/analysis/runner, desc: values are worked out from what they are given }
        committee:
          files:
            - "**/proxy/**"
            - "!$test"
          deny:
            - { pkg: github.com/quorum/quorum/internal/tool, desc: commands build on the committee }
            - { pkg: github.com/quorum/quorum/internal/analysis, desc: playing needs no analysis }
            - { pkg: github.com/quorum/quorum/internal/pool, desc: playing needs no pool }
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
