LINT_VERSION := v2.15.0
LINT := bin/$(LINT_VERSION)/golangci-lint
PLATFORMS := linux/amd64 linux/arm64 windows/amd64 windows/arm64 darwin/amd64 darwin/arm64
# These have code for browsers alone.
BROWSER_PACKAGES := ./netsync/webnet ./host ./host/join ./render ./render/audio ./render/internal/... ./examples/outpost/client ./internal/dom ./internal/browsertest/files ./internal/browsertest/walker
HAS_DISPLAY := $(DISPLAY)$(WAYLAND_DISPLAY)$(filter Darwin MINGW% MSYS%,$(shell uname -s))

.PHONY: run test race race-all kills lint linter generate dist graphics

ifneq ($(HAS_DISPLAY),)
run: graphics
	go run ./examples/outpost/cmd/outpost
else
run:
	@echo "There is no display, so bots play a match."
	CGO_ENABLED=0 go run ./examples/outpost/cmd/outpost-server match --bots 16 --seed 1
endif

graphics:
	@sh scripts/install-graphics.sh

# Some tests build programs offline, from sources that Go's test cache does not
# track: hence the download, and -count. The build spares them compiling SDL2 again.
test: graphics
	go mod download
	go -C examples/ember mod download
	GOGC=400 go build ./...
	go test -count=1 ./...
	go -C benchmarks test -count=1 ./...
	go -C examples/ember test -count=1 ./...

# SQLite's C is large, and compiles in a third of the time with no detector or optimiser. Go code must
# have the detector: its copy of a generic such as sync.Map could be the one that is linked.
RACE := go test -race -short -count=1 -gcflags='modernc.org/sqlite/lib=-race=false -N -l' -gcflags='modernc.org/libc=-race=false -N -l' \
	-gcflags='github.com/nats-io/nats-server/...=-N -l'
# The packages whose goroutines share most. race-all has the rest.
CONCURRENT_PACKAGES := ./ecs ./host ./host/cli ./host/store ./inspect ./internal/workers ./netsync/content ./netsync/quicnet ./netsync/webnet
# The detector slows netsync's tests tenfold, and most have one client, which is served on one goroutine.
CONCURRENT_TESTS := Crowd|Parallel|Hidden|Child|Subscri|ArraysConverge|Login|Account|Check|Takeover|Answer|Panic|Example

race:
	go mod download
	$(RACE) $(CONCURRENT_PACKAGES)
	$(RACE) -run '$(CONCURRENT_TESTS)' ./netsync

# Packages that use SDL2 are left out, as compiling it again takes minutes.
race-all:
	go mod download
	$(RACE) $$(sh scripts/packages-without-graphics.sh -test)

# Kills a server 300 times on each database, and checks its items after each.
kills:
	bash scripts/with-postgres.sh go test ./host/store -count=1 -v -timeout 30m -run Kills -kills 300 -seed $$(date +%s)

# With -trimpath, the code for browsers shares the build cache with `chitin web`.
lint: graphics $(LINT)
	go vet ./...
	go -C benchmarks vet ./...
	$(LINT) run ./...
	cd benchmarks && ../$(LINT) run ./...
	go -C examples/ember vet ./...
	cd examples/ember && ../../$(LINT) run ./...
	GOOS=js GOARCH=wasm GOFLAGS="$$(go env GOFLAGS) -trimpath" $(LINT) run --tests=false --disable unused $(BROWSER_PACKAGES)

generate:
	go generate ./...
	go -C benchmarks generate ./...
	go -C examples/ember generate ./...

dist:
	sh scripts/dist.sh $(PLATFORMS)

linter: $(LINT)

$(LINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
