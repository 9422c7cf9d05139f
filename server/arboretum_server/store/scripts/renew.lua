#!lua flags=allow-oom
-- Extends a lease. Returns 0, and does nothing, if it has passed to another worker.
local leases, job, token, ends = KEYS[1], ARGV[1], ARGV[2], ARGV[3]

if (redis.call('HGET', leases, job) or ''):match('^[^:]*') ~= token then return 0 end
redis.call('HSET', leases, job, token .. ':' .. ends)
return 1
