version: "2"

run:
  allow-parallel-runners: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocheckcompilerdirectives
    - godox
    - makezero
    - nilerr
    - nilnesserr
    - nolintlint
    - reassign
    - unconvert
    - wastedassign
  exclusions:
    generated: disable # users read and compile it
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      # The defaults, less QF1001: !(x > 0 && x < 1) refuses NaN, and its De Morgan form does not.
      checks: [all, -QF1001, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022]
    depguard:
      rules:
        # What each folder may import from this module. Its tests may import more.
        ecs:
          files: ["${config-path}/ecs/**", "!$test", "!${config-path}/ecs/dynamic/**", "!${config-path}/ecs/save/internal/**"] # those are generated games, for tests
          list-mode: lax
          deny: &module
            - pkg: github.com/chitin-ecs/chitin
              desc: it is not among the packages that this folder may import
          allow:
            - github.com/chitin-ecs/chitin/ecs
            - github.com/chitin-ecs/chitin/internal/atomicfile
            - github.com/chitin-ecs/chitin/internal/model
            - github.com/chitin-ecs/chitin/internal/workers
            - github.com/chitin-ecs/chitin/internal/stored
        dynamic:
          files: ["${config-path}/ecs/dynamic/**", "${config-path}/internal/sources/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/ecs$
            - github.com/chitin-ecs/chitin/ecs/internal/binding
            - github.com/chitin-ecs/chitin/codegen/schema
            - github.com/chitin-ecs/chitin/internal/model
            - github.com/chitin-ecs/chitin/internal/sources
            - github.com/chitin-ecs/chitin/internal/yamldoc
            - github.com/chitin-ecs/chitin/netsync/wire
        codegen:
          files: ["${config-path}/codegen/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/codegen
            - github.com/chitin-ecs/chitin/internal/atomicfile
            - github.com/chitin-ecs/chitin/internal/model
            - github.com/chitin-ecs/chitin/internal/yamldoc
        netsync:
          files: ["${config-path}/netsync/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/internal/dom
            - github.com/chitin-ecs/chitin/internal/remote
            - github.com/chitin-ecs/chitin/detmath
            - github.com/chitin-ecs/chitin/netsync
            - github.com/chitin-ecs/chitin/ecs
            - github.com/chitin-ecs/chitin/internal/atomicfile
            - github.com/chitin-ecs/chitin/internal/model
            - github.com/chitin-ecs/chitin/internal/workers
            - github.com/chitin-ecs/chitin/internal/stored
            - github.com/chitin-ecs/chitin/internal/listfile
        # The parts of netsync, from the lowest. None imports netsync itself.
        packet:
          files: ["${config-path}/netsync/internal/packet/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/ecs$
            - github.com/chitin-ecs/chitin/netsync/internal/bitio
            - github.com/chitin-ecs/chitin/netsync/internal/history
            - github.com/chitin-ecs/chitin/netsync/internal/layout
        session:
          files: ["${config-path}/netsync/internal/session/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/netsync/internal/bitio
            - github.com/chitin-ecs/chitin/netsync/internal/packet
        download:
          files: ["${config-path}/netsync/internal/download/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/detmath
            - github.com/chitin-ecs/chitin/netsync/internal/bitio
            - github.com/chitin-ecs/chitin/netsync/internal/packet
            - github.com/chitin-ecs/chitin/netsync/internal/session
        feed:
          files: ["${config-path}/netsync/internal/feed/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/ecs$
            - github.com/chitin-ecs/chitin/netsync/internal/history
            - github.com/chitin-ecs/chitin/netsync/internal/layout
        capture:
          files: ["${config-path}/netsync/internal/capture/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/ecs$
            - github.com/chitin-ecs/chitin/internal/workers
            - github.com/chitin-ecs/chitin/netsync/internal/bitio
            - github.com/chitin-ecs/chitin/netsync/internal/bitset
            - github.com/chitin-ecs/chitin/netsync/internal/feed
            - github.com/chitin-ecs/chitin/netsync/internal/history
            - github.com/chitin-ecs/chitin/netsync/internal/layout
            - github.com/chitin-ecs/chitin/netsync/internal/memory
            - github.com/chitin-ecs/chitin/netsync/internal/packet
            - github.com/chitin-ecs/chitin/netsync/internal/prefetch
            - github.com/chitin-ecs/chitin/netsync/internal/session
        interest:
          files: ["${config-path}/netsync/internal/interest/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/detmath
            - github.com/chitin-ecs/chitin/ecs$
            - github.com/chitin-ecs/chitin/ecs/spatial
            - github.com/chitin-ecs/chitin/internal/model
            - github.com/chitin-ecs/chitin/internal/workers
            - github.com/chitin-ecs/chitin/netsync/internal/bitset
            - github.com/chitin-ecs/chitin/netsync/internal/capture
            - github.com/chitin-ecs/chitin/netsync/internal/layout
            - github.com/chitin-ecs/chitin/netsync/internal/memory
            - github.com/chitin-ecs/chitin/netsync/internal/packet
            - github.com/chitin-ecs/chitin/netsync/internal/prefetch
            - github.com/chitin-ecs/chitin/netsync/internal/session
        encode:
          files: ["${config-path}/netsync/internal/encode/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/ecs$
            - github.com/chitin-ecs/chitin/netsync/internal/bitio
            - github.com/chitin-ecs/chitin/netsync/internal/bitset
            - github.com/chitin-ecs/chitin/netsync/internal/capture
            - github.com/chitin-ecs/chitin/netsync/internal/coding
            - github.com/chitin-ecs/chitin/netsync/internal/interest
            - github.com/chitin-ecs/chitin/netsync/internal/layout
            - github.com/chitin-ecs/chitin/netsync/internal/memory
            - github.com/chitin-ecs/chitin/netsync/internal/packet
            - github.com/chitin-ecs/chitin/netsync/internal/prefetch
            - github.com/chitin-ecs/chitin/netsync/internal/session
        replica:
          files: ["${config-path}/netsync/internal/replica/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/detmath
            - github.com/chitin-ecs/chitin/ecs$
            - github.com/chitin-ecs/chitin/netsync/wire
            - github.com/chitin-ecs/chitin/netsync/internal/bitio
            - github.com/chitin-ecs/chitin/netsync/internal/coding
            - github.com/chitin-ecs/chitin/netsync/internal/feed
            - github.com/chitin-ecs/chitin/netsync/internal/history
            - github.com/chitin-ecs/chitin/netsync/internal/layout
            - github.com/chitin-ecs/chitin/netsync/internal/packet
            - github.com/chitin-ecs/chitin/netsync/internal/session
        predict:
          files: ["${config-path}/netsync/internal/predict/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/detmath
            - github.com/chitin-ecs/chitin/ecs$
            - github.com/chitin-ecs/chitin/netsync/wire
            - github.com/chitin-ecs/chitin/netsync/internal/layout
            - github.com/chitin-ecs/chitin/netsync/internal/prefetch
            - github.com/chitin-ecs/chitin/netsync/internal/replica
            - github.com/chitin-ecs/chitin/netsync/internal/session
        host:
          files: ["${config-path}/host/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/internal/remote
            - github.com/chitin-ecs/chitin/host
            - github.com/chitin-ecs/chitin/ecs
            - github.com/chitin-ecs/chitin/netsync
            - github.com/chitin-ecs/chitin/console
            - github.com/chitin-ecs/chitin/inspect$
            - github.com/chitin-ecs/chitin/internal/atomicfile
            - github.com/chitin-ecs/chitin/internal/listfile
        join: # a client compiles none of a server
          files: ["${config-path}/host/join/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/internal/remote
            - github.com/chitin-ecs/chitin/ecs$
            - github.com/chitin-ecs/chitin/netsync
            - github.com/chitin-ecs/chitin/host/internal/control
            - github.com/chitin-ecs/chitin/host/internal/plain
            - github.com/chitin-ecs/chitin/host/internal/query
        level:
          files: ["${config-path}/level/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/detmath
            - github.com/chitin-ecs/chitin/level
            - github.com/chitin-ecs/chitin/internal/yamldoc
        components:
          files: ["${config-path}/components/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/detmath
            - github.com/chitin-ecs/chitin/components
            - github.com/chitin-ecs/chitin/ecs
            - github.com/chitin-ecs/chitin/netsync/wire
            - github.com/chitin-ecs/chitin/level
            - github.com/chitin-ecs/chitin/internal/model
        systems:
          files: ["${config-path}/systems/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/detmath
            - github.com/chitin-ecs/chitin/systems
            - github.com/chitin-ecs/chitin/components
            - github.com/chitin-ecs/chitin/ecs
            - github.com/chitin-ecs/chitin/level
            - github.com/chitin-ecs/chitin/netsync$
            - github.com/chitin-ecs/chitin/netsync/wire
            - github.com/chitin-ecs/chitin/internal/model
            - github.com/chitin-ecs/chitin/internal/yamldoc
        console:
          files: ["${config-path}/console/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/console
            - github.com/chitin-ecs/chitin/internal/atomicfile
        inspect:
          files: ["${config-path}/inspect/**", "!${config-path}/inspect/internal/yard/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/inspect
            - github.com/chitin-ecs/chitin/ecs
            - github.com/chitin-ecs/chitin/netsync$
            - github.com/chitin-ecs/chitin/netsync/wire
            - github.com/chitin-ecs/chitin/codegen/schema
            - github.com/chitin-ecs/chitin/internal/model
            - github.com/chitin-ecs/chitin/internal/sources
            - github.com/chitin-ecs/chitin/internal/yamldoc
        render:
          files: ["${config-path}/render/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/internal/dom
            - github.com/chitin-ecs/chitin/render
            - github.com/chitin-ecs/chitin/internal/workers
            - github.com/chitin-ecs/chitin/level
            - github.com/chitin-ecs/chitin/internal/yamldoc
        cmd-chitin:
          files: ["${config-path}/cmd/chitin/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/cmd/chitin
            - github.com/chitin-ecs/chitin/codegen
            - github.com/chitin-ecs/chitin/internal/atomicfile
            - github.com/chitin-ecs/chitin/internal/model
            - github.com/chitin-ecs/chitin/internal/yamldoc
        internal: # it lies below all of its users
          files: ["${config-path}/internal/**", "!$test", "!${config-path}/internal/sources/**", "!${config-path}/internal/testgame/**", "!${config-path}/internal/hamlet/**", "!${config-path}/internal/browsertest/**"] # sources has the rule above; the games are for tests
          list-mode: lax
          deny: *module
          allow:
            - github.com/chitin-ecs/chitin/internal/atomicfile
            - github.com/chitin-ecs/chitin/internal/model
            - github.com/chitin-ecs/chitin/internal/stored
        model:
          files: ["${config-path}/internal/model/**", "!$test"]
          deny: *module
        public-api:
          files: ["${config-path}/examples/**", "${config-path}/benchmarks/**"]
          deny:
            - pkg: github.com/chitin-ecs/chitin/internal
              desc: examples and benchmarks use the public API only

        # Where each dependency may be used, in tests too.
        sockets:
          files: ["${config-path}/netsync/**", "!${config-path}/netsync/quicnet/**", "!${config-path}/netsync/webnet/**"]
          deny:
            - pkg: net$
              desc: sockets belong in netsync/quicnet and netsync/webnet
            - pkg: github.com/chitin-ecs/chitin/netsync/quicnet
              desc: netsync works with any transport
        arche:
          files: [$all, "!${config-path}/ecs/**"]
          deny:
            - pkg: github.com/mlange-42/arche
              desc: only ecs knows its storage
        quic:
          files: [$all, "!${config-path}/netsync/quicnet/**", "!${config-path}/netsync/webnet/**", "!${config-path}/benchmarks/**"]
          deny:
            - pkg: github.com/quic-go
              desc: use netsync/quicnet
        jwt:
          files: [$all, "!${config-path}/examples/**"]
          deny:
            - pkg: github.com/golang-jwt
              desc: a game chooses its own tokens
        databases:
          files: [$all, "!${config-path}/host/store/**"]
          deny:
            - pkg: modernc.org
              desc: use host/store
            - pkg: github.com/jackc
              desc: use host/store
        nats:
          files: [$all, "!${config-path}/host/fleet/**", "!${config-path}/benchmarks/**"]
          deny:
            - pkg: github.com/nats-io
              desc: use host/fleet
        ark:
          files: [$all, "!${config-path}/benchmarks/**"]
          deny:
            - pkg: github.com/mlange-42/ark
              desc: peers stay out of users' builds
        graphics:
          files: [$all, "!${config-path}/render/**"]
          deny:
            - pkg: github.com/go-gl/gl
              desc: only render uses cgo
            - pkg: github.com/veandco/go-sdl2
              desc: only render uses cgo
