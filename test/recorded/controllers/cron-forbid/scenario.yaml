# Under Forbid, an Operation that is still retrying keeps the next one from starting.
until: 35s
