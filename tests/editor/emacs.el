;;; Debugs a file with the set-up of docs/editors.md, and prints each line that it stops at  -*- lexical-binding: t -*-

(package-initialize)
(load (pop command-line-args-left))

(defvar stops 0)
(add-hook 'dap-stack-frame-changed-hook
          (lambda (session)
            (when (dap--debug-session-active-frame session) (setq stops (1+ stops)))))

(defun wait-for (condition)
  (with-timeout (120 (error "The debugger did not get there"))
    (while (not (funcall condition))
      (accept-process-output nil 0.05))))

(defun report-stop (action)
  (let ((before stops))
    (funcall action)
    (wait-for (lambda () (> stops before))))
  (let ((frame (dap--debug-session-active-frame (dap--cur-session))))
    (with-current-buffer (find-file-noselect (gethash "path" (gethash "source" frame)))
      (goto-char (point-min))
      (forward-line (1- (gethash "line" frame)))
      (princ (format "%s: %s\n" (gethash "name" frame) (string-trim (thing-at-point 'line t)))))))

(find-file (pop command-line-args-left))
(search-forward "let steps")
(dap-breakpoint-add)
(report-stop (lambda () (dap-debug (copy-sequence (cdr (assoc "glassjs" dap-debug-template-configurations))))))
(report-stop (lambda () (dap-next (dap--cur-session))))
(report-stop (lambda () (dap-next (dap--cur-session))))
(let ((session (dap--cur-session)))
  (dap-continue session (dap--debug-session-thread-id session))
  (wait-for (lambda () (not (dap--session-running session))))
  (with-current-buffer (dap--debug-session-output-buffer session)
    (princ (buffer-string))))
