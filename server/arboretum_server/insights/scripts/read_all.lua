#!lua flags=no-writes
-- An account's findings and entries, and its three sorted sets, at one moment.
local all = { redis.call('HGETALL', KEYS[1]), redis.call('HGETALL', KEYS[2]) }
for i = 3, 5 do all[i] = redis.call('ZRANGE', KEYS[i], 0, -1, 'WITHSCORES') end
return all
