package tfjson

import (
	"bytes"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
)

const maxInput = 512 << 20

// readText returns at most limit bytes of input as UTF-8 that starts with a JSON object.
func readText(r io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return nil, fmt.Errorf("the input cannot be read: %w", err)
	}
	if int64(len(data)) > limit {
		return nil, errTooLarge
	}
	if data, err = toUTF8(data); err != nil {
		return nil, fmt.Errorf("the input cannot be read as UTF-16: %w", err)
	}

	switch start := bytes.TrimLeft(data, " \t\r\n"); {
	case len(start) == 0:
		return nil, errEmpty
	case bytes.HasPrefix(start, []byte("PK\x03\x04")): // a saved plan is a zip archive
		return nil, errBinaryPlan
	case start[0] != '{':
		return nil, errNoise
	}
	return data, nil
}

// toUTF8 drops a byte order mark and converts UTF-16. JSON starts with an ASCII character,
// so a zero among the first two bytes reveals UTF-16 that has no mark.
func toUTF8(data []byte) ([]byte, error) {
	var order unicode.Endianness
	switch {
	case len(data) < 2:
		return data, nil
	case data[0] == 0xff && data[1] == 0xfe, data[1] == 0:
		order = unicode.LittleEndian
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0:
		order = unicode.BigEndian
	default:
		return bytes.TrimPrefix(data, []byte("\ufeff")), nil
	}
	return unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data)
}
