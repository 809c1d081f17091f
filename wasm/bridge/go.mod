module fixpoint/bridge

go 1.25.0
