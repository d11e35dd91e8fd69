package symbolic

// Leaves visits the texts, unknowns and whole resources in a value, each with
// the name that it stands under.
func (cx *Context) Leaves(name string, v Value, visit func(name string, leaf Value)) {
	cx.Descend()
	for _, o := range cx.Branches(v) {
		switch v := o.Value; {
		case v.Encodes != nil:
			cx.Leaves(name, v.Encodes.Through(v.Trail), visit)
		case v.Contents != nil:
			for _, it := range v.Items {
				inner := name
				if v.Kind == KindMap {
					inner = it.Key
					if it.KeyTrail != nil {
						visit("", cx.String(it.Key).WithTrail(it.KeyTrail))
					}
				}
				cx.Leaves(inner, cx.ValueOf(it).Through(v.Trail), visit)
			}
		case v.Kind != KindNull && v.Kind != KindFailure:
			visit(name, v)
		}
	}
	cx.Ascend()
}
