#!lua
-- Lists an account as admitted, unless the list is full. A `most` below 0 is no limit.
-- Returns 1 if the account is listed, now or from before, and otherwise 0.
local key, account, most, now = KEYS[1], ARGV[1], tonumber(ARGV[2]), ARGV[3]

if redis.call('HEXISTS', key, account) == 1 then return 1 end
if most >= 0 and redis.call('HLEN', key) >= most then return 0 end
redis.call('HSET', key, account, now)
return 1
