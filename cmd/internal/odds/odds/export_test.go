package odds

var Busy = busy
