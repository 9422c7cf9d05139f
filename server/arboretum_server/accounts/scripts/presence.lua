#!lua
-- Sets the end of one stream's lease, and then lists the bot or takes it off the list.
-- The name of a stream that takes challenges begins with "+".
local streams, listed = KEYS[1], KEYS[2]
local account, stream, lease_end, now, long_ago = unpack(ARGV)

-- This stream stays even if it has ended, which tells an offline bot from one that never said.
redis.call('ZREMRANGEBYSCORE', streams, '-inf', now)
redis.call('ZREM', streams, stream)
if tonumber(lease_end) > tonumber(now) or redis.call('EXISTS', streams) == 0 then
  redis.call('ZADD', streams, lease_end, stream)
end

redis.call('ZREMRANGEBYSCORE', listed, '-inf', long_ago)
local leases = redis.call('ZRANGE', streams, 0, -1, 'REV', 'WITHSCORES')
for at = 1, #leases, 2 do
  if leases[at]:sub(1, 1) == '+' then
    return redis.call('ZADD', listed, leases[at + 1], account)
  end
end
return redis.call('ZREM', listed, account)
