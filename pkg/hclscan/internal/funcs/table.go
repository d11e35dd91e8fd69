package funcs

import (
	"crypto"
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"path/filepath"

	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/ctyfuncs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// function is one of Terraform's functions.
type function struct {
	// least and most bound the number of arguments.
	least, most int
	run         func(c *call) symbolic.Value
	properties  property
	passage     Passage
}

const unbounded = 1 << 30

// property is a set of facts about a function.
type property uint8

const (
	// These three say what is known of a result that is otherwise unknown.
	givesText property = 1 << iota
	givesNumber
	neverNull
	// evaluatesArguments marks a function that evaluates its arguments itself, as try does.
	evaluatesArguments
	// keepsHistory marks a result that has the trail of each argument that it depends on. Any other function
	// counts as a reader of its arguments.
	keepsHistory
	// takesTextApart marks a function that looks for the segments of a text.
	takesTextApart
)

func (f function) has(p property) bool { return f.properties&p != 0 }

// Passage is how a function hands on the values in its arguments. Package flow needs it to follow an edit
// through a call. Computes is always safe.
type Passage uint8

// The passages. Those that return a collection put the argument's elements in it.
const (
	// Computes is for a function whose result may depend on its arguments in any way.
	Computes Passage = iota
	// ReturnsArgument keeps the structure of an argument, as merge and try do.
	ReturnsArgument
	// ReturnsElement picks one element of the first argument, as lookup does.
	ReturnsElement
	ReturnsList
	ReturnsSet
	ReturnsFlatList
	// IgnoresElements looks at a collection, but not at its elements.
	IgnoresElements
)

// functions lists what is implemented. The result of any other function is uncomputed.
func functions() map[string]function {
	return map[string]function{
		"abs":              {1, 1, viaCty(stdlib.AbsoluteFunc), givesNumber, Computes},
		"abspath":          {1, 1, onText(absolutePath), givesText, Computes},
		"alltrue":          {1, 1, allTrue, 0, Computes},
		"anytrue":          {1, 1, anyTrue, 0, Computes},
		"base64decode":     {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Base64Decode)), givesText, Computes},
		"base64encode":     {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Base64Encode)), givesText, Computes},
		"base64gunzip":     {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Base64Gunzip(symbolic.MaxTextSize))), givesText, Computes},
		"base64gzip":       {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Base64Gzip)), givesText, Computes},
		"base64sha256":     {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Digest(crypto.SHA256, base64.StdEncoding.EncodeToString))), givesText, Computes},
		"base64sha512":     {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Digest(crypto.SHA512, base64.StdEncoding.EncodeToString))), givesText, Computes},
		"basename":         {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Infallible(filepath.Base))), givesText, Computes},
		"can":              {1, 1, can, evaluatesArguments | keepsHistory, IgnoresElements},
		"ceil":             {1, 1, viaCty(stdlib.CeilFunc), givesNumber, Computes},
		"chomp":            {1, 1, lookingInto(0, trimming("\r\n", false)), givesText | keepsHistory, ReturnsArgument},
		"chunklist":        {2, 2, chunkList, neverNull, Computes},
		"cidrcontains":     {2, 2, viaCty(ctyfuncs.CIDRContains()), neverNull, Computes},
		"cidrhost":         {2, 2, viaCty(ctyfuncs.CIDRHost()), givesText, Computes},
		"cidrnetmask":      {1, 1, viaCty(ctyfuncs.CIDRNetmask()), givesText, Computes},
		"cidrsubnet":       {3, 3, viaCty(ctyfuncs.CIDRSubnet()), givesText, Computes},
		"cidrsubnets":      {1, unbounded, viaCty(ctyfuncs.CIDRSubnets()), neverNull, Computes},
		"coalesce":         {1, unbounded, coalesce, neverNull | keepsHistory, ReturnsArgument},
		"coalescelist":     {1, unbounded, coalesceList, neverNull | keepsHistory, ReturnsList},
		"compact":          {1, 1, compact, keepsHistory, ReturnsList},
		"concat":           {1, unbounded, concat, keepsHistory, ReturnsList},
		"contains":         {2, 2, contains, 0, Computes},
		"convert":          {2, 2, convertToType, evaluatesArguments, Computes},
		"csvdecode":        {1, 1, viaCty(stdlib.CSVDecodeFunc), neverNull, Computes},
		"dirname":          {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Infallible(filepath.Dir))), givesText, Computes},
		"distinct":         {1, 1, distinct, keepsHistory, ReturnsList},
		"element":          {2, 2, perAlternative(wrappedElement), keepsHistory, ReturnsElement},
		"endswith":         {2, 2, lookingInto(0, endsWith), 0, Computes},
		"ephemeralasnull":  {1, 1, unchanged, keepsHistory, Computes},
		"file":             {1, 1, ofFile(ctyfuncs.UTF8), givesText, Computes},
		"filebase64":       {1, 1, ofFile(ctyfuncs.Base64Encode), givesText, Computes},
		"filebase64sha256": {1, 1, ofFile(ctyfuncs.Digest(crypto.SHA256, base64.StdEncoding.EncodeToString)), givesText, Computes},
		"filebase64sha512": {1, 1, ofFile(ctyfuncs.Digest(crypto.SHA512, base64.StdEncoding.EncodeToString)), givesText, Computes},
		"fileexists":       {1, 1, onText(fileExists), neverNull, Computes},
		"filemd5":          {1, 1, ofFile(ctyfuncs.Digest(crypto.MD5, hex.EncodeToString)), givesText, Computes},
		"fileset":          {2, 2, onText(fileSet), neverNull, Computes},
		"filesha1":         {1, 1, ofFile(ctyfuncs.Digest(crypto.SHA1, hex.EncodeToString)), givesText, Computes},
		"filesha256":       {1, 1, ofFile(ctyfuncs.Digest(crypto.SHA256, hex.EncodeToString)), givesText, Computes},
		"filesha512":       {1, 1, ofFile(ctyfuncs.Digest(crypto.SHA512, hex.EncodeToString)), givesText, Computes},
		"flatten":          {1, 1, flatten, keepsHistory, ReturnsFlatList},
		"floor":            {1, 1, viaCty(stdlib.FloorFunc), givesNumber, Computes},
		"format":           {1, unbounded, perAlternative(formatText), givesText, Computes},
		"formatdate":       {2, 2, viaCty(stdlib.FormatDateFunc), givesText, Computes},
		"formatlist":       {1, unbounded, perAlternative(formatList), neverNull, Computes},
		"indent":           {2, 2, viaCty(ctyfuncs.Indent(symbolic.MaxTextSize)), givesText, Computes},
		"index":            {2, 2, indexOf, givesNumber, Computes},
		"join":             {2, unbounded, joinLists, givesText, Computes},
		"jsondecode":       {1, 1, perAlternative(jsonDecode), keepsHistory, ReturnsArgument},
		"jsonencode":       {1, 1, perAlternative(jsonEncode), keepsHistory, ReturnsArgument},
		"keys":             {1, 1, mapKeys, keepsHistory, IgnoresElements},
		"length":           {1, 1, perAlternative(lengthOf), 0, IgnoresElements},
		"log":              {2, 2, viaCty(stdlib.LogFunc), givesNumber, Computes},
		"lookup":           {2, 3, lookupKey, keepsHistory, ReturnsElement},
		"lower":            {1, 1, lookingInto(0, lowerCase), keepsHistory, ReturnsArgument},
		"matchkeys":        {3, 3, matchKeys, neverNull, Computes},
		"max":              {1, unbounded, viaCty(stdlib.MaxFunc), givesNumber, Computes},
		"md5":              {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Digest(crypto.MD5, hex.EncodeToString))), givesText, Computes},
		"merge":            {0, unbounded, merge, keepsHistory, ReturnsArgument},
		"min":              {1, unbounded, viaCty(stdlib.MinFunc), givesNumber, Computes},
		"nonsensitive":     {1, 1, unchanged, keepsHistory, ReturnsArgument},
		"one":              {1, 1, perAlternative(onlyElement), keepsHistory, ReturnsElement},
		"parseint":         {2, 2, viaCty(ctyfuncs.ParseInt()), givesNumber, Computes},
		"pow":              {2, 2, viaCty(stdlib.PowFunc), givesNumber, Computes},
		"range":            {1, 3, viaCty(stdlib.RangeFunc), neverNull, Computes},
		"regex":            {2, 2, lookingInto(1, regex), neverNull | takesTextApart, Computes},
		"regexall":         {2, 2, lookingInto(1, regexAll), neverNull | takesTextApart, Computes},
		"replace":          {3, 3, lookingInto(0, replace), givesText, Computes},
		"reverse":          {1, 1, reverse, keepsHistory, ReturnsList},
		"sensitive":        {1, 1, func(c *call) symbolic.Value { return c.args[0].Secret() }, keepsHistory, ReturnsArgument},
		"setintersection":  {1, unbounded, func(c *call) symbolic.Value { return c.filterSet(true) }, neverNull, Computes},
		"setproduct":       {2, unbounded, perAlternative(setProduct), neverNull, Computes},
		"setsubtract":      {2, 2, func(c *call) symbolic.Value { return c.filterSet(false) }, 0, Computes},
		"setunion":         {1, unbounded, setUnion, neverNull, Computes},
		"sha1":             {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Digest(crypto.SHA1, hex.EncodeToString))), givesText, Computes},
		"sha256":           {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Digest(crypto.SHA256, hex.EncodeToString))), givesText, Computes},
		"sha512":           {1, 1, viaCty(ctyfuncs.OfText(ctyfuncs.Digest(crypto.SHA512, hex.EncodeToString))), givesText, Computes},
		"signum":           {1, 1, viaCty(stdlib.SignumFunc), givesNumber, Computes},
		"slice":            {3, 3, perAlternative(sliceList), neverNull | keepsHistory, ReturnsList},
		"sort":             {1, 1, sortList, 0, Computes},
		"split":            {2, 2, lookingInto(1, split), takesTextApart, Computes},
		"startswith":       {2, 2, lookingInto(0, startsWith), takesTextApart, Computes},
		"strcontains":      {2, 2, lookingInto(0, containsText), takesTextApart, Computes},
		"strrev":           {1, 1, viaCty(stdlib.ReverseFunc), givesText, Computes},
		"substr":           {3, 3, perAlternative(substring), givesText, Computes},
		"sum":              {1, 1, perAlternative(sum), givesNumber, Computes},
		"templatefile":     {2, 2, templateFile, 0, Computes},
		"templatestring":   {2, 2, templateString, 0, Computes},
		"textdecodebase64": {2, 2, viaCty(ctyfuncs.TextDecodeBase64()), givesText, Computes},
		"textencodebase64": {2, 2, viaCty(ctyfuncs.TextEncodeBase64()), givesText, Computes},
		"timeadd":          {2, 2, viaCty(stdlib.TimeAddFunc), givesText, Computes},
		"timecmp":          {2, 2, viaCty(ctyfuncs.TimeCmp()), givesNumber, Computes},
		"title":            {1, 1, viaCty(stdlib.TitleFunc), givesText, Computes},
		"tobool":           {1, 1, converting(configs.TypeBool), 0, Computes},
		"tolist":           {1, 1, converting(configs.TypeList), keepsHistory, ReturnsList},
		"tomap":            {1, 1, converting(configs.TypeMap), keepsHistory, ReturnsArgument},
		"tonumber":         {1, 1, converting(configs.TypeNumber), 0, Computes},
		"toset":            {1, 1, converting(configs.TypeSet), keepsHistory, ReturnsSet},
		"tostring":         {1, 1, converting(configs.TypeString), keepsHistory, ReturnsArgument},
		"transpose":        {1, 1, perAlternative(transpose), neverNull, Computes},
		"trim":             {2, 2, lookingInto(0, trim), givesText, Computes},
		"trimprefix":       {2, 2, lookingInto(0, trimPrefix), givesText, Computes},
		"trimspace":        {1, 1, lookingInto(0, trimming(whiteSpace, true)), givesText | keepsHistory, ReturnsArgument},
		"trimsuffix":       {2, 2, lookingInto(0, trimSuffix), givesText, Computes},
		"try":              {1, unbounded, try, evaluatesArguments | keepsHistory, ReturnsArgument},
		"upper":            {1, 1, viaCty(stdlib.UpperFunc), givesText, Computes},
		"urldecode":        {1, 1, viaCty(ctyfuncs.OfText(url.QueryUnescape)), givesText, Computes},
		"urlencode":        {1, 1, onText(urlEncode), 0, Computes},
		"uuidv5":           {2, 2, viaCty(ctyfuncs.UUIDv5()), givesText, Computes},
		"values":           {1, 1, mapValues, keepsHistory, ReturnsList},
		"yamldecode":       {1, 1, onText(yamlDecode), 0, Computes},
		"yamlencode":       {1, 1, perAlternative(yamlEncode), givesText, Computes},
		"zipmap":           {2, 2, perAlternative(zipMap), neverNull | keepsHistory, Computes},
	}
}
