;;; Ways and paths

(define-operator ways (compass (down fixed) (right fixed))
  (list (list 'link (sign down) (sign right))))

(define-operator ways (step (ahead fixed) (aside fixed))
  (list (cons 'link (map sign (as-faced ahead aside)))))

(define-operator ways (leap (ahead fixed) (aside fixed)) (list (cons 'leap (as-faced ahead aside))))

;; The rows and columns that lie so far ahead of you, and so far to your right.
(define (as-faced ahead aside)
  (let* ((forward (map (if (eq? (you) 'x) + -)
                       (assoc-ref '(("down" 1 0) ("up" -1 0) ("right" 0 1) ("left" 0 -1))
                                  (setting 'x-faces "down"))))
         (down (car forward))
         (right (cadr forward)))
    (list (+ (* ahead down) (* aside right)) (- (* ahead right) (* aside down)))))

(define-operator ways (onward) (list (onward)))

(define-operator ways (or (one ways) (another ways)) (lset-union equal? one another))

(define-operator ways (reversed (ways ways)) (map opposite ways))

(define (opposite way) (cons (car way) (map - (cdr way))))

;; Each link, turned clockwise by eighths, or by sixths among hexagons.
(define-operator ways (turned (steps fixed) (ways ways))
  (let* ((eight '((-1 0) (-1 1) (0 1) (1 1) (1 0) (1 -1) (0 -1) (-1 -1)))
         (ring (if (string-prefix? "hexagons" (setting 'lattice "squares"))
                   (filter (lambda (signs) (apply lattice-links? signs)) eight)
                   eight)))
    (filter-map (lambda (way)
                  (let ((from (list-index (lambda (signs) (equal? (cons 'link signs) way)) ring)))
                    (and from (cons 'link (list-ref ring (modulo (+ from steps) (length ring)))))))
                ways)))

;; Whether a path is followed from its end to its start.
(define backward? (make-parameter #f))

(define-operator path (go (ways ways))
  (let ((steps (append-map shifts (if (backward?) (map opposite ways) ways))))
    (lambda (state from)
      (apply logior (map (lambda (step) (ash (logand from (cdr step)) (car step))) steps)))))

;; A pair (distance . set) for each distance, in bits, that the way takes a set of cells.
(define shifts
  (memoized
   (lambda (way)
     (let ((pairs (way-pairs way))
           (distance (lambda (pair) (- (place-index (cadr pair)) (place-index (car pair))))))
       (map (lambda (each)
              (let ((so-far (filter (lambda (pair) (= (distance pair) each)) pairs)))
                (cons each (places->set (map car so-far)))))
            (delete-duplicates (map distance pairs)))))))

(define-operator path (only (cells cells)) (lambda (state from) (logand from (cells state))))

(define-operator path (then (one path) (another path))
  (let ((earlier (if (backward?) another one))
        (later (if (backward?) one another)))
    (lambda (state from) (let ((via (earlier state from))) (if (zero? via) 0 (later state via))))))

(define-operator path (or (one path) (another path))
  (lambda (state from) (logior (one state from) (another state from))))

(define-operator path (closure (path path))
  (letrec ((grow (lambda (state from)
                   (let ((more (logior from (path state from))))
                     (if (= more from) from (grow state more))))))
    grow))

;; Just so many times. There is no path if the number is below 0.
(define-operator path (power (number number) (path path))
  (lambda (state from)
    (let again ((times (number state)) (from from))
      (cond ((negative? times) 0)
            ((zero? times) from)
            (else (let ((next (path state from)))
                    (if (= next from) from (again (- times 1) next))))))))

(define-operator path (back (path term))
  (parameterize ((backward? (not (backward?)))) (meaning 'path path)))

(define-operator path (if (fact fact) (one path) (another path))
  (lambda (state from) (if (fact state) (one state from) (another state from))))

(define-operator path (along (ways ways) (path term))
  (let ((each (each-way ways 'path path)))
    (lambda (state from) (apply logior (map (lambda (path) (path state from)) each)))))

(define-operator path (opponent (path term)) (opposed 'path path))
