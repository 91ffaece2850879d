package merge

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Stamp is what gatelog rendered last time, without the text. It is kept in a
// comment at the end of the section. The zero Stamp stands for none.
type Stamp struct {
	// Date is the one that the section shows, if it shows any.
	Date time.Time

	title checksum
	root  *Block
	// blocks are those below root, in the order in which they are stored.
	blocks []*Block
	// version1 is all that a stamp of that version has, until it is upgraded.
	version1 map[checksum]bool
}

// stampLine captures the format's version, and its content.
var stampLine = regexp.MustCompile(`^<!-- gatelog:(\d+) (\S*) -->\s*$`)

// IsStamp reports whether a line is a stamp, even a damaged one.
func IsStamp(line string) bool {
	return strings.HasPrefix(line, "<!-- gatelog:") && stampLine.MatchString(line)
}

// Exists reports whether anything is known of what gatelog wrote.
func (s Stamp) Exists() bool { return s.root != nil || s.version1 != nil }

func (s Stamp) knows(subject subjectID) bool {
	return slices.ContainsFunc(s.blocks, func(b *Block) bool { return slices.Contains(b.subjects, subject) })
}

// HasHeading reports whether gatelog wrote a heading, which is given as its lines and as what they mean.
func (s Stamp) HasHeading(source string, level int, text string) bool {
	sum := firstSum(source)
	return s.version1[sumOfVersion1(level, "", "", text)] || slices.ContainsFunc(s.blocks, func(b *Block) bool { return b.sum == sum })
}

// HasTitle reports whether the section was written under a title, at any level.
func (s Stamp) HasTitle(title string) bool {
	words := (&Block{Text: title}).Title()
	for level := 1; level <= 6; level++ {
		if s.title == firstSum(strings.Repeat("#", level)+" "+words) {
			return true
		}
	}
	return false
}

// ReadStamp returns the stamp of a section. One that is damaged, or of a later version, counts as none.
// Where git has joined two versions of a section, it has a stamp from each, and both count.
func ReadStamp(body string) Stamp {
	var s Stamp
	for line := range strings.Lines(body) {
		if !IsStamp(line) {
			continue
		}
		match := stampLine.FindStringSubmatch(line)
		content, err := base64.RawStdEncoding.DecodeString(match[2])
		switch {
		case err != nil:
		case match[1] == "1":
			s.addVersion1(content)
		case match[1] == "2":
			s.add(content)
		}
	}
	return s
}

// WithoutStamp blanks the stamps of a section, so that its lines keep their numbers.
func WithoutStamp(body string) string {
	var out strings.Builder
	for line := range strings.Lines(body) {
		if IsStamp(line) {
			line = "\n"
		}
		out.WriteString(strings.TrimSuffix(line, "\n") + "\n")
	}
	return out.String()
}

// The content of a stamp is a header, a record and its subjects for each block, and a checksum of all that.
type (
	header struct {
		Date  uint32
		Title checksum
	}
	record struct {
		// Flags holds the shape and the input in three bits each, and then the two below.
		Flags byte
		// Parent counts back from this record. Zero is the root.
		Parent uint16
		Sum    checksum
		// With no subjects, the topic follows instead.
		Subjects byte
	}
)

const (
	urgentFlag = 1 << 6
	absentFlag = 1 << 7
)

// encode returns the stamp's line. position gives the index of a block's parent, or -1.
func (s Stamp) encode(position func(*Block) int) string {
	content, _ := binary.Append(nil, binary.BigEndian, header{Date: uint32(max(s.Date.Unix(), 0)), Title: s.title}) // its size is fixed
	for i, b := range s.blocks {
		subjects := b.subjects[:min(len(b.subjects), 255)]
		r := record{Flags: byte(b.shape) | byte(b.Input)<<3, Sum: b.sum, Subjects: byte(len(subjects))}
		if b.Urgent {
			r.Flags |= urgentFlag
		}
		if b.absent {
			r.Flags |= absentFlag
		}
		if parent := position(b); parent >= 0 && parent < i && !b.absent {
			r.Parent = uint16(i - parent)
		}
		content, _ = binary.Append(content, binary.BigEndian, r)
		for _, subject := range subjects {
			content = append(append(content, subject.name[:]...), subject.nth)
		}
		if len(subjects) == 0 {
			content = append(content, b.topic[:]...)
		}
	}
	seal := sumOf(string(content))
	return "<!-- gatelog:2 " + base64.RawStdEncoding.EncodeToString(append(content, seal[:]...)) + " -->\n"
}

// add takes in the blocks of a stamp of version 2 that are new to this one.
func (s *Stamp) add(sealed []byte) {
	end := len(sealed) - len(checksum{})
	var h header
	content := bytes.NewReader(sealed[:max(end, 0)])
	if binary.Read(content, binary.BigEndian, &h) != nil || sumOf(string(sealed[:end])) != checksum(sealed[end:]) {
		return
	}
	if s.root == nil {
		s.root, s.title = &Block{}, h.Title
	}
	if h.Date != 0 {
		s.Date = time.Unix(int64(h.Date), 0).UTC()
	}
	isSecond := len(s.blocks) > 0
	var read []*Block
	for r := (record{}); binary.Read(content, binary.BigEndian, &r) == nil; {
		parent := s.root
		if back := int(r.Parent); back > 0 && back <= len(read) {
			parent = read[len(read)-back]
		}
		b := r.block(content)
		isSame := func(known *Block) bool {
			return isSecond && known.sum == b.sum && slices.Equal(known.subjects, b.subjects)
		}
		if at := slices.IndexFunc(parent.Children, isSame); at >= 0 {
			read = append(read, parent.Children[at])
			continue
		}
		parent.insert(len(parent.Children), b)
		read, s.blocks = append(read, b), append(s.blocks, b)
	}
}

func (r record) block(rest *bytes.Reader) *Block {
	b := &Block{shape: shape(r.Flags & 7), sum: r.Sum, absent: r.Flags&absentFlag != 0}
	b.Urgent, b.Input = r.Flags&urgentFlag != 0, min(Input(r.Flags>>3&7), Changelog)
	if r.Subjects == 0 {
		_, _ = rest.Read(b.topic[:]) // the stamp's own checksum says that it is whole
	}
	b.subjects = make([]subjectID, r.Subjects)
	for i := range b.subjects {
		_, _ = rest.Read(b.subjects[i].name[:])
		b.subjects[i].nth, _ = rest.ReadByte()
	}
	return b
}
