package textfile

import (
	"strings"
	"testing"
)

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestReadAllStopsAtTheLimit(t *testing.T) {
	if _, err := ReadAll("big.yaml", endless{}); err == nil || !strings.Contains(err.Error(), "big.yaml is over the limit") {
		t.Errorf("got %v", err)
	}
}
