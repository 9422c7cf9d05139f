#!lua
-- Makes a job due, for a reason that isn't in a log. With a third key, it first stores the job's
-- payload there, and does nothing if that has been done before.
local jobs, leases, payload_key = KEYS[1], KEYS[2], KEYS[3]
local job, due, channel, wake_up, payload = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]

redis.call('ZCARD', jobs)
local leased = redis.call('HEXISTS', leases, job) == 1
if payload_key and not redis.call('SET', payload_key, payload, 'NX') then return 0 end
redis.call('ZADD', jobs, 'LT', due, job)
if leased then redis.call('HSET', leases, job .. '!', 1) end
redis.pcall('PUBLISH', channel, wake_up)
return 1
