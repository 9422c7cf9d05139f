#!lua flags=allow-oom
-- Returns 1 if the log holds this entry, and 0 if not. WAIT covers only what its own connection
-- wrote, so this makes a write that changes nothing and reaches the replicas after that entry.
local log, id, tag = KEYS[1], ARGV[1], ARGV[2]

local entry = redis.call('XRANGE', log, id, id)[1]
if not entry or entry[2][2] ~= tag then return 0 end
redis.call('XSETID', log, redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1][1])
return 1
