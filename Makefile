# run and test need only Go. race needs a C compiler too.

LINT_VERSION := v2.15.0
LINT := bin/$(LINT_VERSION)/golangci-lint

.PHONY: run test race lint generate

run:
	go run ./examples/minimal

# Some tests build programs offline, from sources that Go's test cache does not
# track: hence the download, and -count.
test:
	go mod download
	go test -count=1 ./...
	go -C benchmarks test -count=1 ./...

race:
	go mod download
	go test -race -count=1 ./...
	go -C benchmarks test -race -count=1 ./...

lint: $(LINT)
	go vet ./...
	go -C benchmarks vet ./...
	$(LINT) run ./...
	cd benchmarks && ../$(LINT) run ./...

generate:
	go generate ./...
	go -C benchmarks generate ./...

$(LINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
