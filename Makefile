GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT := bin/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint
TESTFLAGS ?=

.PHONY: build test lint demo bench clean

build:
	go build -o bin/ ./cmd/gatelog

test:
	go test $(TESTFLAGS) ./...

lint: $(GOLANGCI_LINT)
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "run gofmt -w on: $$unformatted"; exit 1; }
	go vet -tags browser ./...
	$(GOLANGCI_LINT) run

$(GOLANGCI_LINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

demo: build
	@rm -rf bin/sample
	@sh testdata/sample/build.sh bin/sample
	bin/gatelog -C bin/sample changelog --source commits

# INCUMBENT=/path/to/release-notes measures that program too.
bench: build
	GATELOG="$(CURDIR)/bin/gatelog" INCUMBENT="$(INCUMBENT)" go test -run '^$$' -bench . -benchtime 3x -timeout 30m ./internal/bench

clean:
	rm -rf bin dist
