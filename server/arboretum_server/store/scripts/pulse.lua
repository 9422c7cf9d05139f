#!lua
-- Notes that the service is up, and records a long gap since the last pulse as an outage.
local pulse, outages = KEYS[1], KEYS[2]
local now, longest_gap = tonumber(ARGV[1]), tonumber(ARGV[2])

local last = redis.call('HGET', pulse, 'up')
if last and now <= tonumber(last) then return end
if last and now - tonumber(last) > longest_gap then
  redis.call('ZADD', outages, ARGV[1], 'service:' .. last)
end
-- A server of the first release sets only 'up'. It keeps no index for the operator's listings.
if last and redis.call('HGET', pulse, 'indexing') ~= last then redis.call('HSET', pulse, 'older', last) end
redis.call('HSET', pulse, 'up', ARGV[1], 'indexing', ARGV[1])
