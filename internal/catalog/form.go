package catalog

// Form is a kind of text that an attribute holds or an argument needs.
type Form string

// The forms that an argument can need or tolerate.
const (
	InstanceGUID   Form = "instance-guid"
	InstanceCRN    Form = "instance-crn"
	KeyID          Form = "key-id"
	KeyCRN         Form = "key-crn"
	RingName       Form = "ring-name"
	RingComposite  Form = "ring-composite"
	AliasComposite Form = "alias-composite"
	Alias          Form = "alias"
	Anything       Form = "anything"
)

// The forms that only attributes hold.
const (
	Account Form = "account"
	Service Form = "service"
	// Group is a resource group's ID.
	Group Form = "group"
	// Name is a display name; Other, an identifier of something else.
	Name  Form = "name"
	Other Form = "other"
	// Endpoints is the map with endpoints.public and endpoints.private.
	Endpoints Form = "endpoints"
	// Keys is a data source's list of objects, whose id is a key ID and whose crn is a key CRN.
	Keys Form = "keys"
	// AsWritten is the argument of the same name, and null if that is left out.
	AsWritten Form = "argument"
	AnyCRN    Form = "any-crn"
)

// Phrase names the form in a sentence.
func (f Form) Phrase() string {
	switch f {
	case InstanceGUID:
		return "an instance GUID"
	case InstanceCRN:
		return "an instance CRN"
	case KeyID:
		return "a key ID"
	case KeyCRN:
		return "a key CRN"
	case RingName:
		return "a key ring's name"
	case RingComposite:
		return "a key ring's composite ID"
	case AliasComposite:
		return "an alias's composite ID"
	case Alias:
		return "an alias"
	case Account:
		return "an account ID"
	case Service:
		return "a service's name"
	case Group:
		return "a resource group's ID"
	case Name:
		return "a name"
	case Other:
		return "another kind of identifier"
	case Endpoints:
		return "the endpoint URLs"
	case Keys:
		return "a list of keys, whose id is a key ID and whose crn is a key CRN"
	case AsWritten:
		return "what was written, or null"
	case AnyCRN:
		return "a CRN"
	case Anything:
		return "any value"
	}
	return ""
}
