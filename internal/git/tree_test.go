package git

import (
	"bytes"
	"encoding/hex"
	"strings"
	"testing"
)

// A listing is refused, or each entry has a name and a whole ID that stand in it.
func FuzzListing(f *testing.F) {
	id := strings.Repeat("i", 20)
	f.Add([]byte("100644 a.go\x00" + id + "40000 pkg\x00" + id + "160000 module\x00" + id + "120000 link\x00" + id))
	f.Fuzz(func(t *testing.T, content []byte) {
		entries, _ := new(Repo).parseTree(object{id: hex.EncodeToString([]byte(id)), content: content})
		for _, e := range entries {
			raw, _ := hex.DecodeString(e.id)
			if e.name == "" || len(raw) != len(id) || !bytes.Contains(content, append([]byte(e.name+"\x00"), raw...)) {
				t.Errorf("read %+v", e)
			}
		}
	})
}
