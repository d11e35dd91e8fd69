package ctyfuncs

import (
	"bytes"
	"compress/gzip"
	"crypto"
	_ "crypto/md5"    // Registers the hash with package crypto.
	_ "crypto/sha1"   // Registers the hash with package crypto.
	_ "crypto/sha256" // Registers the hash with package crypto.
	_ "crypto/sha512" // Registers the hash with package crypto.
	"encoding/base64"
	"errors"
	"io"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"
)

var errNotText = errors.New("it is not UTF-8 text")

// Digest returns what hashes a text and spells the sum.
func Digest(hash crypto.Hash, spell func([]byte) string) func(string) (string, error) {
	return func(text string) (string, error) {
		h := hash.New()
		_, err := io.WriteString(h, text)
		return spell(h.Sum(nil)), err
	}
}

// Base64Encode is base64encode.
func Base64Encode(text string) (string, error) {
	return base64.StdEncoding.EncodeToString([]byte(text)), nil
}

// Base64Decode is base64decode.
func Base64Decode(text string) (string, error) {
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return "", err
	}
	return UTF8(string(data))
}

// UTF8 returns data if it is text.
func UTF8(data string) (string, error) {
	if !utf8.ValidString(data) {
		return "", errNotText
	}
	return data, nil
}

// Base64Gzip is base64gzip.
func Base64Gzip(text string) (string, error) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := io.WriteString(w, text)
	// The flush adds an empty block, which Terraform's result has too.
	err = errors.Join(err, w.Flush(), w.Close())
	return base64.StdEncoding.EncodeToString(packed.Bytes()), err
}

// Base64Gunzip returns base64gunzip, for results of up to limit bytes.
func Base64Gunzip(limit int) func(string) (string, error) {
	return func(text string) (string, error) {
		r, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text)))
		if err != nil {
			return "", err
		}
		data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
		if len(data) > limit {
			return "", ErrTooCostly
		}
		return string(data), err
	}
}

func withCharset(run func(text string, charset encoding.Encoding) (string, error)) function.Function {
	return define(cty.String, func(args []cty.Value) (cty.Value, error) {
		charset, err := ianaindex.IANA.Encoding(args[1].AsString())
		if err != nil || charset == nil {
			return cty.NilVal, errors.New("the encoding is not supported")
		}
		text, err := run(args[0].AsString(), charset)
		return cty.StringVal(text), err
	}, cty.String, cty.String)
}

// TextEncodeBase64 is textencodebase64.
func TextEncodeBase64() function.Function {
	return withCharset(func(text string, charset encoding.Encoding) (string, error) {
		data, err := charset.NewEncoder().Bytes([]byte(text))
		return base64.StdEncoding.EncodeToString(data), err
	})
}

// TextDecodeBase64 is textdecodebase64.
func TextDecodeBase64() function.Function {
	return withCharset(func(text string, charset encoding.Encoding) (string, error) {
		data, err := io.ReadAll(charset.NewDecoder().Reader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text))))
		if bytes.ContainsRune(data, utf8.RuneError) {
			return "", errNotText
		}
		return string(data), err
	})
}

// UUIDv5 is uuidv5.
func UUIDv5() function.Function {
	named := map[string]uuid.UUID{"dns": uuid.NameSpaceDNS, "url": uuid.NameSpaceURL, "oid": uuid.NameSpaceOID, "x500": uuid.NameSpaceX500}
	return define(cty.String, func(args []cty.Value) (cty.Value, error) {
		var err error
		space, isNamed := named[args[0].AsString()]
		if !isNamed {
			space, err = uuid.Parse(args[0].AsString())
		}
		return cty.StringVal(uuid.NewSHA1(space, []byte(args[1].AsString())).String()), err
	}, cty.String, cty.String)
}

// TimeCmp is timecmp.
func TimeCmp() function.Function {
	return define(cty.Number, func(args []cty.Value) (cty.Value, error) {
		a, errA := time.Parse(time.RFC3339, args[0].AsString())
		b, errB := time.Parse(time.RFC3339, args[1].AsString())
		return cty.NumberIntVal(int64(a.Compare(b))), errors.Join(errA, errB)
	}, cty.String, cty.String)
}
