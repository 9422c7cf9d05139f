#!lua
-- Ends an outage of the mail, if there is one, and records it.
local pulse, outages = KEYS[1], KEYS[2]
local part, now, most_padding = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

local since = redis.call('HGET', pulse, part .. '-down')
if not since then return end
local padding = math.min(math.max(now - tonumber(since), 0), most_padding)
redis.call('ZADD', outages, string.format('%d', now + padding), part .. ':' .. since)
redis.call('HDEL', pulse, part .. '-down')
