#!lua
-- Leases due jobs that nobody holds, and returns them. A lease is "<token>:<until>".
local jobs, leases = KEYS[1], KEYS[2]
local now, new_lease = tonumber(ARGV[1]), ARGV[2]
local room = {} -- how many more of each kind the worker can take
for i = 3, #ARGV, 2 do room[ARGV[i]] = tonumber(ARGV[i + 1]) end

local leased = {}
for _, job in ipairs(redis.call('ZRANGE', jobs, '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, 2000)) do
  local kind = job:match('^[^:]*')
  if (room[kind] or 0) > 0 then
    local lease = redis.call('HGET', leases, job)
    if not lease or tonumber(lease:match('%d+$')) <= now then
      redis.call('HSET', leases, job, new_lease)
      room[kind] = room[kind] - 1
      leased[#leased + 1] = job
    end
  end
end
return leased
