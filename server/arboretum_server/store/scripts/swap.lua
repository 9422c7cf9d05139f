#!lua
-- Replaces a value if it is still the old one, where "" stands for none. Returns 1, or 0 if it isn't.
local key, old, new, channel, wake_up = KEYS[1], ARGV[1], ARGV[2], ARGV[3], ARGV[4]

if (redis.call('GET', key) or '') ~= old then return 0 end
redis.call('SET', key, new)
redis.pcall('PUBLISH', channel, wake_up)
return 1
