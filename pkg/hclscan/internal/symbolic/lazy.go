package symbolic

// Lazy is a value that is computed when first needed.
type Lazy struct {
	Value   Value
	Compute func() Value
	busy    bool
}

// Ready wraps a value that is already computed.
func Ready(v Value) *Lazy { return &Lazy{Value: v} }

// Delay puts off compute until the value is needed. Inside try and can it computes at once, since they
// must see a failure. [Later] always waits.
func (cx *Context) Delay(compute func() Value) *Lazy {
	cx.Spend(1)
	if cx.InTry {
		return Ready(compute())
	}
	return &Lazy{Compute: compute}
}

// Force computes a lazy value, at most once.
func (cx *Context) Force(lazy *Lazy) Value {
	if lazy.Compute == nil {
		return lazy.Value
	}
	if lazy.busy {
		return cx.GiveUp("this value depends on itself: break the cycle")
	}
	wasInTry := cx.InTry
	lazy.busy, cx.InTry, cx.busy = true, false, append(cx.busy, lazy)
	cx.Descend()
	lazy.Value = lazy.Compute()
	cx.Ascend()
	lazy.Compute, cx.InTry, cx.busy = nil, wasInTry, cx.busy[:len(cx.busy)-1]
	return lazy.Value
}

// ValueOf computes an item's value, with the history of the collections that it came through.
func (cx *Context) ValueOf(it Item) Value { return cx.Force(it.Lazy).Through(it.Via) }

// Later makes a value that is computed when first needed, even inside try and can.
func Later(compute func() Value) *Lazy { return &Lazy{Compute: compute} }
