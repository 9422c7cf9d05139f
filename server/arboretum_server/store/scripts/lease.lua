#!lua
-- Leases due jobs that nobody holds, and returns them. A lease is "<until>:<token>".
local jobs, leases = KEYS[1], KEYS[2]
local now, new_lease, wanted = tonumber(ARGV[1]), ARGV[2], tonumber(ARGV[3])

local leased = {}
local enough = wanted + redis.call('HLEN', leases)
for _, job in ipairs(redis.call('ZRANGE', jobs, '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, enough)) do
  local lease = redis.call('HGET', leases, job)
  if #leased < wanted and (not lease or tonumber(string.match(lease, '^%d+')) <= now) then
    redis.call('HSET', leases, job, new_lease)
    leased[#leased + 1] = job
  end
end
return leased
