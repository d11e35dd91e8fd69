package hclscan

import (
	"crypto"
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"path/filepath"

	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/ctyfuncs"
)

// function is one of Terraform's functions.
type function struct {
	// least and most bound the number of arguments.
	least, most int
	run         func(c *call) Value
	properties  property
}

const unbounded = 1 << 30

// property is a set of facts about a function.
type property uint8

const (
	// These three say what is known of a result that is otherwise unknown.
	givesText property = 1 << iota
	givesNumber
	neverNull
	// evaluatesArguments marks a function that gets expressions, not values.
	evaluatesArguments
	// keepsHistory marks a result that has the trail of each argument that it depends on.
	keepsHistory
	// takesTextApart marks a function that looks for the segments of a text.
	takesTextApart
)

func (f function) has(p property) bool { return f.properties&p != 0 }

// functions lists what is implemented. The result of any other function is uncomputed.
func functions() map[string]function {
	return map[string]function{
		"abs":              {1, 1, viaCty(stdlib.AbsoluteFunc), givesNumber},
		"abspath":          {1, 1, onText((*call).absolutePath), givesText},
		"alltrue":          {1, 1, (*call).allTrue, 0},
		"anytrue":          {1, 1, (*call).anyTrue, 0},
		"base64decode":     {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Base64Decode)), givesText},
		"base64encode":     {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Base64Encode)), givesText},
		"base64gunzip":     {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Base64Gunzip(maxTextSize))), givesText},
		"base64gzip":       {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Base64Gzip)), givesText},
		"base64sha256":     {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Digest(crypto.SHA256, base64.StdEncoding.EncodeToString))), givesText},
		"base64sha512":     {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Digest(crypto.SHA512, base64.StdEncoding.EncodeToString))), givesText},
		"basename":         {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Infallible(filepath.Base))), givesText},
		"can":              {1, 1, (*call).can, evaluatesArguments | keepsHistory},
		"ceil":             {1, 1, viaCty(stdlib.CeilFunc), givesNumber},
		"chomp":            {1, 1, onText(trimming("\r\n", false)), givesText | keepsHistory},
		"chunklist":        {2, 2, (*call).chunkList, neverNull},
		"cidrcontains":     {2, 2, viaCty(ctyfuncs.CIDRContains()), neverNull},
		"cidrhost":         {2, 2, viaCty(ctyfuncs.CIDRHost()), givesText},
		"cidrnetmask":      {1, 1, viaCty(ctyfuncs.CIDRNetmask()), givesText},
		"cidrsubnet":       {3, 3, viaCty(ctyfuncs.CIDRSubnet()), givesText},
		"cidrsubnets":      {1, unbounded, viaCty(ctyfuncs.CIDRSubnets()), neverNull},
		"coalesce":         {1, unbounded, (*call).coalesce, neverNull | keepsHistory},
		"coalescelist":     {1, unbounded, (*call).coalesceList, neverNull | keepsHistory},
		"compact":          {1, 1, (*call).compact, keepsHistory},
		"concat":           {1, unbounded, (*call).concat, keepsHistory},
		"contains":         {2, 2, (*call).contains, 0},
		"convert":          {2, 2, (*call).convertToType, evaluatesArguments},
		"csvdecode":        {1, 1, viaCty(stdlib.CSVDecodeFunc), neverNull},
		"dirname":          {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Infallible(filepath.Dir))), givesText},
		"distinct":         {1, 1, (*call).distinct, keepsHistory},
		"element":          {2, 2, perAlternative((*call).wrappedElement), keepsHistory},
		"endswith":         {2, 2, onText((*call).endsWith), 0},
		"ephemeralasnull":  {1, 1, (*call).unchanged, keepsHistory},
		"file":             {1, 1, ofFile(ctyfuncs.UTF8), givesText},
		"filebase64":       {1, 1, ofFile(ctyfuncs.Base64Encode), givesText},
		"filebase64sha256": {1, 1, ofFile(ctyfuncs.Digest(crypto.SHA256, base64.StdEncoding.EncodeToString)), givesText},
		"filebase64sha512": {1, 1, ofFile(ctyfuncs.Digest(crypto.SHA512, base64.StdEncoding.EncodeToString)), givesText},
		"fileexists":       {1, 1, onText((*call).fileExists), neverNull},
		"filemd5":          {1, 1, ofFile(ctyfuncs.Digest(crypto.MD5, hex.EncodeToString)), givesText},
		"fileset":          {2, 2, onText((*call).fileSet), neverNull},
		"filesha1":         {1, 1, ofFile(ctyfuncs.Digest(crypto.SHA1, hex.EncodeToString)), givesText},
		"filesha256":       {1, 1, ofFile(ctyfuncs.Digest(crypto.SHA256, hex.EncodeToString)), givesText},
		"filesha512":       {1, 1, ofFile(ctyfuncs.Digest(crypto.SHA512, hex.EncodeToString)), givesText},
		"flatten":          {1, 1, (*call).flatten, keepsHistory},
		"floor":            {1, 1, viaCty(stdlib.FloorFunc), givesNumber},
		"format":           {1, unbounded, perAlternative((*call).format), givesText},
		"formatdate":       {2, 2, viaCty(stdlib.FormatDateFunc), givesText},
		"formatlist":       {1, unbounded, perAlternative((*call).formatList), neverNull},
		"indent":           {2, 2, viaCty(ctyfuncs.Indent(maxTextSize)), givesText},
		"index":            {2, 2, (*call).indexOf, givesNumber},
		"join":             {2, unbounded, (*call).joinLists, givesText},
		"jsondecode":       {1, 1, perAlternative((*call).jsonDecode), keepsHistory},
		"jsonencode":       {1, 1, perAlternative((*call).jsonEncode), keepsHistory},
		"keys":             {1, 1, (*call).keys, keepsHistory},
		"length":           {1, 1, perAlternative((*call).lengthOf), 0},
		"log":              {2, 2, viaCty(stdlib.LogFunc), givesNumber},
		"lookup":           {2, 3, (*call).lookupKey, keepsHistory},
		"lower":            {1, 1, onText((*call).lower), keepsHistory},
		"matchkeys":        {3, 3, (*call).matchKeys, neverNull},
		"max":              {1, unbounded, viaCty(stdlib.MaxFunc), givesNumber},
		"md5":              {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Digest(crypto.MD5, hex.EncodeToString))), givesText},
		"merge":            {0, unbounded, (*call).merge, keepsHistory},
		"min":              {1, unbounded, viaCty(stdlib.MinFunc), givesNumber},
		"nonsensitive":     {1, 1, (*call).unchanged, keepsHistory},
		"one":              {1, 1, perAlternative((*call).one), keepsHistory},
		"parseint":         {2, 2, viaCty(ctyfuncs.ParseInt()), givesNumber},
		"pow":              {2, 2, viaCty(stdlib.PowFunc), givesNumber},
		"range":            {1, 3, viaCty(stdlib.RangeFunc), neverNull},
		"regex":            {2, 2, onText((*call).regex), neverNull | takesTextApart},
		"regexall":         {2, 2, onText((*call).regexAll), neverNull | takesTextApart},
		"replace":          {3, 3, onText((*call).replace), givesText},
		"reverse":          {1, 1, (*call).reverse, keepsHistory},
		"sensitive":        {1, 1, func(c *call) Value { return c.args[0].Secret() }, keepsHistory},
		"setintersection":  {1, unbounded, func(c *call) Value { return c.filterSet(true) }, neverNull},
		"setproduct":       {2, unbounded, perAlternative((*call).setProduct), neverNull},
		"setsubtract":      {2, 2, func(c *call) Value { return c.filterSet(false) }, 0},
		"setunion":         {1, unbounded, (*call).setUnion, neverNull},
		"sha1":             {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Digest(crypto.SHA1, hex.EncodeToString))), givesText},
		"sha256":           {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Digest(crypto.SHA256, hex.EncodeToString))), givesText},
		"sha512":           {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Digest(crypto.SHA512, hex.EncodeToString))), givesText},
		"signum":           {1, 1, viaCty(stdlib.SignumFunc), givesNumber},
		"slice":            {3, 3, perAlternative((*call).slice), neverNull | keepsHistory},
		"sort":             {1, 1, (*call).sort, 0},
		"split":            {2, 2, onText((*call).split), takesTextApart},
		"startswith":       {2, 2, onText((*call).startsWith), takesTextApart},
		"strcontains":      {2, 2, onText((*call).containsText), takesTextApart},
		"strrev":           {1, 1, viaCty(stdlib.ReverseFunc), givesText},
		"substr":           {3, 3, perAlternative((*call).substring), givesText},
		"sum":              {1, 1, perAlternative((*call).sum), givesNumber},
		"templatefile":     {2, 2, (*call).templateFile, 0},
		"templatestring":   {2, 2, (*call).templateString, 0},
		"textdecodebase64": {2, 2, viaCty(ctyfuncs.TextDecodeBase64()), givesText},
		"textencodebase64": {2, 2, viaCty(ctyfuncs.TextEncodeBase64()), givesText},
		"timeadd":          {2, 2, viaCty(stdlib.TimeAddFunc), givesText},
		"timecmp":          {2, 2, viaCty(ctyfuncs.TimeCmp()), givesNumber},
		"title":            {1, 1, viaCty(stdlib.TitleFunc), givesText},
		"tobool":           {1, 1, converting(typeBool), 0},
		"tolist":           {1, 1, converting(typeList), keepsHistory},
		"tomap":            {1, 1, converting(typeMap), keepsHistory},
		"tonumber":         {1, 1, converting(typeNumber), 0},
		"toset":            {1, 1, converting(typeSet), keepsHistory},
		"tostring":         {1, 1, converting(typeString), keepsHistory},
		"transpose":        {1, 1, perAlternative((*call).transpose), neverNull},
		"trim":             {2, 2, onText((*call).trim), givesText},
		"trimprefix":       {2, 2, onText((*call).trimPrefix), givesText},
		"trimspace":        {1, 1, onText(trimming(whiteSpace, true)), givesText | keepsHistory},
		"trimsuffix":       {2, 2, onText((*call).trimSuffix), givesText},
		"try":              {1, unbounded, (*call).try, evaluatesArguments | keepsHistory},
		"upper":            {1, 1, viaCty(stdlib.UpperFunc), givesText},
		"urldecode":        {1, 1, viaCty(ctyfuncs.OfText(url.QueryUnescape)), givesText},
		"urlencode":        {1, 1, onText((*call).urlEncode), 0},
		"uuidv5":           {2, 2, viaCty(ctyfuncs.UUIDv5()), givesText},
		"values":           {1, 1, (*call).values, keepsHistory},
		"yamldecode":       {1, 1, onText((*call).yamlDecode), 0},
		"yamlencode":       {1, 1, perAlternative((*call).yamlEncode), givesText},
		"zipmap":           {2, 2, perAlternative((*call).zipMap), neverNull | keepsHistory},
	}
}
