# Under Replace, an Operation that is still retrying is deleted for the next one.
until: 35s
