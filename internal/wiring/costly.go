package wiring

// listTooCostly names what was too costly to compute and shows in no KMS
// argument, such as a count or a policy's roles.
func (b *builder) listTooCostly() {
	costly := b.e.TooCostly()
	if len(costly) == 0 {
		return
	}
	listed := map[string]bool{}
	for _, u := range b.model.Coverage().Unchecked {
		listed[u.Reason] = true
	}
	for _, u := range costly {
		if !listed[u.Reason] {
			listed[u.Reason], u.Address = true, "root "+b.model.Root
			b.model.Unread = append(b.model.Unread, u)
		}
	}
}
