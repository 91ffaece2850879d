GOLANGCI_LINT_VERSION := v2.15.0
ACTIONLINT_VERSION := v1.7.12
GOLANGCI_LINT := bin/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint
ACTIONLINT := bin/actionlint-$(ACTIONLINT_VERSION)/actionlint

VERSION ?= $(shell git describe --tags --always --dirty)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
TESTFLAGS ?=
FUZZTIME ?= 2m
BENCH ?= .

.PHONY: build test test-browser golden fuzz lint demo sample bench dist kubernetes-registry clean

build:
	go build -o bin/ ./cmd/gatelog

test:
	go test $(TESTFLAGS) ./...

test-browser:
	go test -count=1 -tags browser -run Browser ./internal/cli

golden:
	go test ./internal/cli ./internal/config ./internal/gates/export -update

fuzz:
	@for package in $$(go list ./...); do for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
		echo $$target; go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1x $$package || exit 1; \
	done; done

# The manual's workflows and the one that `gatelog init` writes are linted with our own.
lint: $(GOLANGCI_LINT) $(ACTIONLINT) sample
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "run gofmt -w on: $$unformatted"; exit 1; }
	go vet -tags browser ./...
	$(GOLANGCI_LINT) run
	bin/gatelog -C bin/sample init
	$(ACTIONLINT) .github/workflows/*.yaml docs/examples/workflows/*.yaml bin/sample/.github/workflows/*.yaml

$(GOLANGCI_LINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

$(ACTIONLINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/rhysd/actionlint/cmd/actionlint@$(ACTIONLINT_VERSION)

sample: build
	@rm -rf bin/sample
	@sh testdata/sample/build.sh bin/sample

demo: sample
	bin/gatelog -C bin/sample changelog --source commits

# INCUMBENT and GIT_CLIFF are the paths of release-notes and git-cliff, and CLONES is a folder with clones
# of kueue, cluster-api and gardener. What needs one that is not given is skipped.
bench: build
	GATELOG="$(CURDIR)/bin/gatelog" INCUMBENT="$(abspath $(INCUMBENT))" GIT_CLIFF="$(abspath $(GIT_CLIFF))" CLONES="$(abspath $(CLONES))" \
		go test -run '^$$' -bench '$(BENCH)' -benchtime 3x -timeout 30m ./internal/testutil/bench

# git makes the archives, so that zip need not be installed.
dist:
	rm -rf dist
	@for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/} program=dist/gatelog format=tar.gz; \
		[ $$os != windows ] || program=dist/gatelog.exe format=zip; \
		echo $$platform; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build -trimpath -o $$program \
			-ldflags "-s -w -X github.com/gatelog/gatelog/internal/cli.version=$(VERSION)" ./cmd/gatelog && \
		git archive --add-file=$$program -o dist/gatelog_$(VERSION)_$${os}_$$arch.$$format HEAD README.md docs && \
		rm $$program || exit 1; \
	done
	cd dist && if command -v sha256sum >/dev/null; then sha256sum gatelog_*; else shasum -a 256 gatelog_*; fi >checksums.txt

# Adds to the registry the releases that the checkout KUBERNETES has tagged since, or those in
# RELEASES, such as 1.37=HEAD. With KEPS, a checkout of kubernetes/enhancements, it fills in links too.
REGISTRY ?= data/kubernetes.yaml
GATELOG ?= go run ./cmd/gatelog
GATE_PATHS := pkg/features $(addprefix staging/src/k8s.io/,apiserver apiextensions-apiserver controller-manager component-base client-go)
LAST_MINOR = $(shell sed -n 's/^releases:.*"1\.\([0-9]*\)"\]$$/\1/p' "$(REGISTRY)")
RELEASES ?= $(shell git -C "$(KUBERNETES)" tag --list 'v1.*.0' | awk -F. 'NF == 3 && $$2 > $(LAST_MINOR)')

kubernetes-registry:
	@test -d "$(KUBERNETES)/pkg/features" || { echo "set KUBERNETES to a checkout of kubernetes/kubernetes"; exit 2; }
	@test -n "$(RELEASES)" || { echo "$(KUBERNETES) has no release after 1.$(LAST_MINOR); fetch its tags, or set RELEASES=VERSION=REF"; exit 2; }
	$(GATELOG) -C "$(KUBERNETES)" gates history $(RELEASES) $(addprefix --path ,$(GATE_PATHS)) \
		--merge "$(abspath $(REGISTRY))" $(if $(KEPS),--keps "$(abspath $(KEPS))") --facts-only --output "$(abspath $(REGISTRY))"

clean:
	rm -rf bin dist
