-- Posts the lines of a file in turn, or gets the URL if no file is given.
local requests, at = {}, 0

function init(args)
  if args[1] then
    for line in io.lines(args[1]) do
      local media = line:sub(1, 1) == "{" and "application/json" or "application/x-www-form-urlencoded"
      wrk.headers["Content-Type"] = media
      requests[#requests + 1] = wrk.format("POST", nil, nil, line)
    end
  else
    requests[1] = wrk.format("GET")
  end
end

function request()
  at = at % #requests + 1
  return requests[at]
end

function done(summary)
  local failed = summary.errors.connect + summary.errors.read + summary.errors.write
  print(summary.requests, summary.duration, summary.errors.status, failed)
end
